/** The agent as a tool of rocprofiler-sdk 1: calls, kernels, copies, roctx and the GPUs' hardware counters. */
@NullMarked
package dev.rocprofsys.nativebridge.rocprofiler;

import org.jspecify.annotations.NullMarked;
