package dev.rocprofsys.core.profile;

/** A row's calls by one clock: with the rows under it, and without them. */
record Times(Stats total, Stats self) {
    Times() {
        this(new Stats(), new Stats());
    }

    void add(long totalNanos, long selfNanos) {
        total.add(totalNanos);
        self.add(selfNanos);
    }

    double selfPercent() {
        return total.sum() == 0 ? 0 : 100.0 * self.sum() / total.sum();
    }
}
