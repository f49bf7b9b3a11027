/** Requests, tests and other work whose latency matters: how long each kind takes, and where that time goes. */
@NullMarked
package dev.rocprofsys.analysis.operation;

import org.jspecify.annotations.NullMarked;
