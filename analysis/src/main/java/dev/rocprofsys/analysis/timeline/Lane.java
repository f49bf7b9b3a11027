package dev.rocprofsys.analysis.timeline;

/** Virtual threads take turns on a track. Their idle clocks, each counted from its thread's start, add up to the track's. */
final class Lane {
    private static final ThreadTimes NONE = new ThreadTimes(0, 0, 0, 0, 0);

    final Track track;
    private long tid;
    private long since;
    private ThreadTimes ofEarlierThreads = NONE;
    private ThreadTimes total = NONE;

    Lane(Track track) {
        this.track = track;
    }

    void occupy(long thread, long time) {
        if (thread != tid) {
            track.process.lanes.remove(tid);
            track.process.lanes.put(thread, this);
            tid = thread;
            since = time;
            ofEarlierThreads = total;
        }
    }

    /** Takes a reading of the thread that is on the track now. */
    void add(ThreadTimes reading, ThreadLog log) {
        if (total.equals(ofEarlierThreads)) {
            log.add(plus(NONE, since));
        }
        ThreadTimes sum = plus(reading, reading.time());
        log.add(sum);
        total = sum.time() > total.time() ? sum : total;
    }

    private ThreadTimes plus(ThreadTimes reading, long time) {
        return new ThreadTimes(
                time,
                0,
                0,
                Math.min(Timeline.MAX_TIME, ofEarlierThreads.idle() + reading.idle()),
                Math.min(Timeline.MAX_TIME, ofEarlierThreads.select() + reading.select()));
    }
}
