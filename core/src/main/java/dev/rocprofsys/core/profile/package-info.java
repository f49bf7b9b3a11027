/** The sink that adds slices and stack samples up into call trees, and writes them as the native tool does. */
@NullMarked
package dev.rocprofsys.core.profile;

import org.jspecify.annotations.NullMarked;
