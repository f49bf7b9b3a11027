/** Puts the traces of several hosts on one clock, such that every arrow between them points forward. */
@NullMarked
package dev.rocprofsys.perfetto.clock;

import org.jspecify.annotations.NullMarked;
