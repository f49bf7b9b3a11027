/** Writes experiments as they end, for Coz's viewer and for the native tool's. */
@NullMarked
package dev.rocprofsys.causal.store;

import org.jspecify.annotations.NullMarked;
