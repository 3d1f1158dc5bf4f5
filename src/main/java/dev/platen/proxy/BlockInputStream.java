package dev.platen.proxy;

import java.io.IOException;
import java.io.InputStream;

/** An input stream whose subclass implements only the block read. */
abstract class BlockInputStream extends InputStream {

    @Override
    public abstract int read(byte[] buffer, int offset, int count) throws IOException;

    @Override
    public int read() throws IOException {
        byte[] buffer = new byte[1];
        return read(buffer, 0, 1) < 0 ? -1 : buffer[0] & 0xff;
    }
}
