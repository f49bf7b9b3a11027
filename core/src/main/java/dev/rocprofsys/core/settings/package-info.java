/** The registry of settings, and reading their values. */
@NullMarked
package dev.rocprofsys.core.settings;

import org.jspecify.annotations.NullMarked;
