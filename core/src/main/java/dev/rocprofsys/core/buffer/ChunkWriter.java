package dev.rocprofsys.core.buffer;

import dev.rocprofsys.core.OutOfLine;
import dev.rocprofsys.core.event.Name;

/**
 * Appends words to a chain of chunks. The drain sees a record only once it is committed, so one that runs out of
 * memory or stack half-way leaves nothing behind.
 */
final class ChunkWriter {
    private final ChunkPool pool;
    private Chunk chunk;
    private long[] words;
    private int committed;
    private int position;

    ChunkWriter(ChunkPool pool, Chunk first) {
        this.pool = pool;
        this.chunk = first;
        this.words = first.words;
    }

    /** Forgets what was not committed. */
    void rewind() {
        position = committed;
    }

    boolean makeRoom(int count) {
        return position + count <= words.length || moveToNewChunk(count);
    }

    boolean hasRoom(int count) {
        return committed + count <= words.length;
    }

    /** Writes a record of one word, for which there must be room. */
    void commit(long word) {
        int at = committed;
        words[at] = word;
        chunk.publish(at + 1);
        committed = at + 1;
    }

    void commit(long first, long second) {
        int at = committed;
        words[at] = first;
        words[at + 1] = second;
        chunk.publish(at + 2);
        committed = at + 2;
    }

    void put(long word) {
        words[position++] = word;
    }

    /** Writes the {@link Word#textWords} that a name needs besides its id. */
    void putText(Name name) {
        if (!name.isInterned()) {
            putText(name.text());
        }
    }

    void commit() {
        chunk.publish(position);
        committed = position;
    }

    void putText(String text) {
        int length = Word.textLength(text);
        put(length);
        for (int start = 0; start < length; start += Word.CHARS_PER_WORD) {
            long word = 0;
            for (int i = Math.min(length, start + Word.CHARS_PER_WORD) - 1; i >= start; i--) {
                word = word << Character.SIZE | text.charAt(i);
            }
            put(word);
        }
    }

    /** Moves the unfinished record to a new chunk, if there is memory for one. */
    @OutOfLine
    private boolean moveToNewChunk(int needed) {
        int unfinished = position - committed;
        Chunk next = pool.acquire(words.length, unfinished + needed);
        if (next == null) {
            return false;
        }
        System.arraycopy(words, committed, next.words, 0, unfinished);
        chunk.next = next;
        chunk = next;
        words = next.words;
        committed = 0;
        position = unfinished;
        return true;
    }
}
