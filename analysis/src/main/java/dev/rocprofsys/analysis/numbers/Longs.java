package dev.rocprofsys.analysis.numbers;

import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A list that grows in pages, and so never needs room for two copies of itself. A page of zeros takes no memory, and
 * pages that the heap has no room for lie in a {@link ScratchFile}.
 */
public final class Longs {
    private static final int PAGE_BITS = 13;
    private static final int PAGE = 1 << PAGE_BITS;
    private static final long[] ABSENT = {};

    private long[][] pages = {ABSENT};
    private @Nullable LongBuffer[] mapped = {};
    private int size;

    public static Longs zeros(int size) {
        Longs zeros = new Longs();
        zeros.size = size;
        zeros.addPagesUpTo(size >>> PAGE_BITS);
        return zeros;
    }

    public int size() {
        return size;
    }

    public long get(int index) {
        long[] page = pages[index >>> PAGE_BITS];
        int offset = index & (PAGE - 1);
        if (offset < page.length) {
            return page[offset];
        }
        LongBuffer buffer = mappedPage(index >>> PAGE_BITS);
        return buffer == null ? 0 : buffer.get(offset);
    }

    public void set(int index, long value) {
        long[] page = pages[index >>> PAGE_BITS];
        int offset = index & (PAGE - 1);
        if (offset < page.length) {
            page[offset] = value;
            return;
        }
        LongBuffer buffer = mappedPage(index >>> PAGE_BITS);
        if (buffer != null) {
            buffer.put(offset, value);
        } else if (value != 0) {
            allocate(index >>> PAGE_BITS, offset);
            set(index, value);
        }
    }

    public void increase(int index, long amount) {
        set(index, get(index) + amount);
    }

    public void add(long value) {
        if (size >>> PAGE_BITS == pages.length) {
            addPagesUpTo(2 * pages.length);
        }
        set(size++, value);
    }

    public void removeLast() {
        size--;
    }

    public void clear() {
        Arrays.stream(mapped).filter(Objects::nonNull).forEach(ScratchFile::giveBack);
        pages = new long[][] {ABSENT};
        mapped = new LongBuffer[0];
        size = 0;
    }

    public LongStream stream() {
        return IntStream.range(0, size).mapToLong(this::get);
    }

    /** In a sorted list, the index of the first value that is at least this one. */
    public int countBelow(long value) {
        return firstAtLeast(value, 0, size);
    }

    /** The same in a sorted range of the list. It is {@code to} if all the range's values are smaller. */
    public int firstAtLeast(long value, int from, int to) {
        int low = from;
        for (int high = to; low < high; ) {
            int middle = (low + high) >>> 1;
            if (get(middle) < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    public long[] sorted() {
        long[] values = new long[size];
        Arrays.setAll(values, this::get);
        Arrays.sort(values);
        return values;
    }

    /** Two numbers as one element. */
    public static long pair(int high, int low) {
        return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
    }

    public static int high(long pair) {
        return (int) (pair >>> Integer.SIZE);
    }

    public static int low(long pair) {
        return (int) pair;
    }

    private @Nullable LongBuffer mappedPage(int page) {
        return page < mapped.length ? mapped[page] : null;
    }

    private void addPagesUpTo(int last) {
        int known = pages.length;
        pages = Arrays.copyOf(pages, last + 1);
        Arrays.fill(pages, known, pages.length, ABSENT);
    }

    private void allocate(int page, int offset) {
        if (page == 0) {
            // Most lists belong to one thread of many, and stay short.
            pages[0] = Arrays.copyOf(pages[0], 2 * Integer.highestOneBit(offset | 1));
        } else if (ScratchFile.isNeeded()) {
            mapped = page < mapped.length ? mapped : Arrays.copyOf(mapped, pages.length);
            mapped[page] = ScratchFile.take(PAGE);
        } else {
            pages[page] = new long[PAGE];
        }
    }
}
