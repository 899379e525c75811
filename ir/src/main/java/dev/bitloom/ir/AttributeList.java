package dev.bitloom.ir;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The attributes of a function or call: its own, its result's and its parameters'. Immutable, and
 * equal by value.
 */
public final class AttributeList {
  private static final Type[] NO_TYPES = {};

  /** No attributes anywhere. */
  public static final AttributeList EMPTY =
      new AttributeList(AttributeSet.EMPTY, AttributeSet.EMPTY, new AttributeSet[0]);

  private final AttributeSet function;
  private final AttributeSet result;
  private final AttributeSet[] parameters;
  private final int hash;

  /** The types that the parameters' attributes name. */
  final Type[] types;

  private AttributeList(AttributeSet function, AttributeSet result, AttributeSet[] parameters) {
    this.function = function;
    this.result = result;
    this.parameters = parameters;
    int combined = function.hashCode() * 961 + result.hashCode();
    for (AttributeSet parameter : parameters) {
      combined = combined * 961 + parameter.hashCode();
    }
    this.hash = combined;
    Type[] named = NO_TYPES;
    for (AttributeSet parameter : parameters) {
      for (int i = 0; i < parameter.size(); i++) {
        Type type = parameter.get(i).type();
        if (type != null) {
          named = Arrays.copyOf(named, named.length + 1);
          named[named.length - 1] = type;
        }
      }
    }
    this.types = named;
  }

  /** A list with one set for each of the first parameters. */
  public static AttributeList of(
      AttributeSet function, AttributeSet result, List<AttributeSet> parameters) {
    return trimmed(function, result, parameters.toArray(new AttributeSet[parameters.size()]));
  }

  private static AttributeList trimmed(
      AttributeSet function, AttributeSet result, AttributeSet[] parameters) {
    int count = parameters.length;
    while (count > 0 && parameters[count - 1].isEmpty()) {
      count--;
    }
    if (count == 0 && function.isEmpty() && result.isEmpty()) {
      return EMPTY;
    }
    return new AttributeList(
        function,
        result,
        count == parameters.length ? parameters : Arrays.copyOf(parameters, count));
  }

  /** Whether there is no attribute anywhere. */
  public boolean isEmpty() {
    return this == EMPTY;
  }

  /** The attributes of the function or call itself. */
  public AttributeSet function() {
    return function;
  }

  /** The attributes of the result. */
  public AttributeSet result() {
    return result;
  }

  /** The attributes of a parameter, counted from 0; empty beyond {@link #parameterCount()}. */
  public AttributeSet parameter(int index) {
    return index < parameters.length ? parameters[index] : AttributeSet.EMPTY;
  }

  /** One more than the index of the last parameter that has attributes. */
  public int parameterCount() {
    return parameters.length;
  }

  /** This list with the function's attributes replaced. */
  public AttributeList withFunction(AttributeSet set) {
    return set.equals(function) ? this : trimmed(set, result, parameters);
  }

  /** This list with an attribute added to the function's. */
  public AttributeList withFunction(Attribute attribute) {
    return withFunction(function.with(attribute));
  }

  /** This list with the result's attributes replaced. */
  public AttributeList withResult(AttributeSet set) {
    return set.equals(result) ? this : trimmed(function, set, parameters);
  }

  /** This list with an attribute added to the result's. */
  public AttributeList withResult(Attribute attribute) {
    return withResult(result.with(attribute));
  }

  /** This list with a parameter's attributes replaced. */
  public AttributeList withParameter(int index, AttributeSet set) {
    if (set.equals(parameter(index))) {
      return this;
    }
    AttributeSet[] sets = Arrays.copyOf(parameters, Math.max(parameters.length, index + 1));
    Arrays.fill(sets, parameters.length, sets.length, AttributeSet.EMPTY);
    sets[index] = set;
    return trimmed(function, result, sets);
  }

  /** This list with an attribute added to a parameter's. */
  public AttributeList withParameter(int index, Attribute attribute) {
    return withParameter(index, parameter(index).with(attribute));
  }

  /** This list with an attribute taken from the function's. */
  public AttributeList withoutFunction(AttributeKind kind) {
    return withFunction(function.without(kind));
  }

  /** This list with an attribute taken from the result's. */
  public AttributeList withoutResult(AttributeKind kind) {
    return withResult(result.without(kind));
  }

  /** This list with an attribute taken from a parameter's. */
  public AttributeList withoutParameter(int index, AttributeKind kind) {
    return withParameter(index, parameter(index).without(kind));
  }

  /** This list with each type replaced; the same object if none changes. */
  public AttributeList mapTypes(UnaryOperator<Type> mapping) {
    AttributeSet[] sets = new AttributeSet[parameters.length];
    for (int i = 0; i < sets.length; i++) {
      sets[i] = parameters[i].mapTypes(mapping);
    }
    AttributeList mapped = trimmed(function.mapTypes(mapping), result.mapTypes(mapping), sets);
    return mapped.equals(this) ? this : mapped;
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return this == object
        || (object instanceof AttributeList other
            && hash == other.hash
            && function.equals(other.function)
            && result.equals(other.result)
            && Arrays.equals(parameters, other.parameters));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return "function "
        + function
        + " result "
        + result
        + " parameters "
        + Arrays.toString(parameters);
  }
}
