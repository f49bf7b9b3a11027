/** Config files: finding and reading them, and weighing them against other sources of settings. */
@NullMarked
package dev.rocprofsys.core.config;

import org.jspecify.annotations.NullMarked;
