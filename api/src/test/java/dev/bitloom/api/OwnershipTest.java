package dev.bitloom.api;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bitloom.ir.IrModule;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.util.ResourceLeakDetector;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

/** Sources and targets stay their caller's. */
class OwnershipTest {
  private static final byte[] TEXT = "define i8 @f(i8 %x) {\n  ret i8 %x\n}\n".getBytes(UTF_8);
  private static final byte[] BITCODE = Bitloom.toBitcode(Bitloom.read(TEXT));
  private static final ByteBufAllocator POOL = PooledByteBufAllocator.DEFAULT;
  private static final String PLANTED = "the leak that the test planted";

  @Test
  void streamsAreLeftOpen() throws IOException {
    List<String> closed = new ArrayList<>();
    InputStream in =
        new ByteArrayInputStream(TEXT) {
          @Override
          public void close() {
            closed.add("in");
          }
        };
    ByteArrayOutputStream out =
        new ByteArrayOutputStream() {
          @Override
          public void close() {
            closed.add("out");
          }
        };
    Bitloom.write(Bitloom.read(Input.of(in)), Format.BITCODE, Output.to(out));
    assertThat(out.toByteArray()).isEqualTo(BITCODE);
    assertThat(closed).isEmpty();
  }

  @Test
  void aModuleOutlivesItsArray() {
    byte[] bytes = BITCODE.clone();
    IrModule module = Bitloom.read(bytes);
    Arrays.fill(bytes, (byte) 0);
    assertThat(Bitloom.toBitcode(module)).isEqualTo(BITCODE);
  }

  @Test
  void aBufferThatIsTooSmallGetsNothing() {
    ByteBuf small = Unpooled.buffer(8, 8);
    Report report = Job.create().run("f", Input.of(TEXT), Format.BITCODE, Output.to(small));
    assertThat(report.status()).isEqualTo(Status.IO_ERROR);
    assertThat(small.writerIndex()).isEqualTo(0);
    small.release();
  }

  /** One leak is planted last, to show that the detector was watching and has caught up. */
  @Test
  void buffersAreBorrowedAndNoneLeaks() throws Exception {
    ResourceLeakDetector.Level usual = ResourceLeakDetector.getLevel();
    List<String> leaks = new CopyOnWriteArrayList<>();
    ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.PARANOID);
    ByteBufUtil.setLeakListener((type, records) -> leaks.add(records));
    Logger log = Logger.getLogger(ResourceLeakDetector.class.getName());
    log.setFilter(entry -> !entry.getMessage().contains(PLANTED));
    try {
      borrow(POOL::heapBuffer);
      borrow(POOL::directBuffer);
      borrow(POOL::compositeBuffer);
      POOL.heapBuffer().touch(PLANTED);
      for (int tries = 0; tries < 200 && leaks.isEmpty(); tries++) {
        System.gc();
        Thread.sleep(50);
        POOL.heapBuffer().release();
      }
    } finally {
      ByteBufUtil.setLeakListener(null);
      ResourceLeakDetector.setLevel(usual);
      log.setFilter(null);
    }
    assertThat(leaks).hasSize(1);
    assertThat(leaks.get(0)).contains(PLANTED);
  }

  private static void borrow(Supplier<ByteBuf> buffers) throws IOException {
    ByteBuf in = buffers.get().writeByte(7).writeBytes(BITCODE).skipBytes(1);
    ByteBuf out = buffers.get().writeByte(9);
    Input damaged = Input.of(in.slice(1, BITCODE.length / 2));
    assertThat(Job.create().run("half", damaged, Format.BITCODE, Output.to(out)).status())
        .isEqualTo(Status.INVALID);

    IrModule module = Bitloom.read(Input.of(in));
    assertThat(in.readerIndex()).isEqualTo(1);
    assertThat(in.setZero(0, in.writerIndex()).release()).isTrue();

    Bitloom.write(module, Format.BITCODE, Output.to(out));
    assertThat(out.readByte()).isEqualTo(9);
    assertThat(ByteBufUtil.getBytes(out)).isEqualTo(BITCODE);
    assertThat(out.release()).isTrue();
  }
}
