// A program for the benchmark: recursion over a balanced search tree, and over expressions with virtual calls.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <optional>

namespace {

uint32_t next_random(uint32_t &state) {
  state ^= state << 13;
  state ^= state >> 17;
  return state ^= state << 5;
}

template <typename Key>
class AvlTree {
 public:
  void insert(Key key) { insert(root_, key); }

  std::optional<Key> at_least(Key key) const { return at_least(root_.get(), key, std::nullopt); }

  template <typename Visit>
  void in_order(Visit visit) const { in_order(root_.get(), visit); }

 private:
  struct Node;
  using Link = std::unique_ptr<Node>;

  struct Node {
    explicit Node(Key key) : key(key) {}
    Key key;
    int height = 1;
    Link children[2];
  };

  static int height(const Link &node) { return node ? node->height : 0; }

  static void measure(Node &node) { node.height = 1 + std::max(height(node.children[0]), height(node.children[1])); }

  static void raise(Link &node, bool side) {
    Link child = std::move(node->children[side]);
    node->children[side] = std::move(child->children[!side]);
    measure(*node);
    child->children[!side] = std::move(node);
    measure(*child);
    node = std::move(child);
  }

  static void insert(Link &node, Key key) {
    if (!node) node = std::make_unique<Node>(key);
    if (key == node->key) return;
    bool side = node->key < key;
    Link &child = node->children[side];
    insert(child, key);
    measure(*node);
    if (height(child) - height(node->children[!side]) < 2) return;
    if (height(child->children[!side]) > height(child->children[side])) raise(child, !side);
    raise(node, side);
  }

  static std::optional<Key> at_least(const Node *node, Key key, std::optional<Key> best) {
    if (!node) return best;
    if (node->key < key) return at_least(node->children[1].get(), key, best);
    return at_least(node->children[0].get(), key, node->key);
  }

  template <typename Visit>
  static void in_order(const Node *node, Visit &visit) {
    if (!node) return;
    in_order(node->children[0].get(), visit);
    visit(node->key);
    in_order(node->children[1].get(), visit);
  }

  Link root_;
};

struct Expression {
  virtual ~Expression() = default;
  virtual uint64_t evaluate(uint64_t x) const = 0;
};

struct Variable final : Expression {
  uint64_t evaluate(uint64_t x) const override { return x; }
};

struct Constant final : Expression {
  explicit Constant(uint64_t value) : value(value) {}
  uint64_t evaluate(uint64_t) const override { return value; }
  uint64_t value;
};

template <typename Operator>
struct Binary final : Expression {
  Binary(std::unique_ptr<Expression> left, std::unique_ptr<Expression> right)
      : left(std::move(left)), right(std::move(right)) {}
  uint64_t evaluate(uint64_t x) const override { return Operator()(left->evaluate(x), right->evaluate(x)); }
  std::unique_ptr<Expression> left, right;
};

std::unique_ptr<Expression> grow(uint32_t &state, int depth) {
  uint32_t choice = next_random(state);
  if (depth == 0) {
    if (choice % 2 == 0) return std::make_unique<Variable>();
    return std::make_unique<Constant>(choice);
  }
  auto left = grow(state, depth - 1);
  auto right = grow(state, depth - 1);
  switch (choice % 3) {
    case 0: return std::make_unique<Binary<std::plus<>>>(std::move(left), std::move(right));
    case 1: return std::make_unique<Binary<std::multiplies<>>>(std::move(left), std::move(right));
    default: return std::make_unique<Binary<std::bit_xor<>>>(std::move(left), std::move(right));
  }
}

}  // namespace

int main() {
  uint32_t state = 1;
  uint64_t sum = 0;
  AvlTree<uint32_t> tree;
  for (int i = 0; i < 50000; i++) tree.insert(next_random(state) % 1000000);
  for (int i = 0; i < 150000; i++) sum += tree.at_least(next_random(state) % 1001000).value_or(0);
  tree.in_order([&](uint32_t key) { sum = sum * 31 + key; });
  auto expression = grow(state, 12);
  for (uint64_t x = 0; x < 300; x++) sum = sum * 31 + expression->evaluate(x);
  std::printf("%llu\n", static_cast<unsigned long long>(sum));
}
