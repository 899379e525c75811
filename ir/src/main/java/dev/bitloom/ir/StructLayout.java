package dev.bitloom.ir;

/** Where a struct's fields lie under one data layout. */
final class StructLayout {
  final DataLayout dataLayout;
  final long[] offsets;
  final long size;
  final Align fieldAlignment;

  StructLayout(DataLayout dataLayout, StructType type) {
    this.dataLayout = dataLayout;
    this.offsets = new long[type.fieldCount()];
    long end = 0;
    Align strictest = Align.ONE;
    for (int i = 0; i < offsets.length; i++) {
      Align alignment = type.isPacked() ? Align.ONE : dataLayout.abiAlignment(type.field(i));
      offsets[i] = alignment.roundUp(end);
      end = offsets[i] + dataLayout.allocSize(type.field(i));
      strictest = strictest.max(alignment);
    }
    this.size = strictest.roundUp(end);
    this.fieldAlignment = strictest;
  }

  int fieldAt(long offset) {
    int low = 0;
    int high = offsets.length - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (offsets[middle] <= offset) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
