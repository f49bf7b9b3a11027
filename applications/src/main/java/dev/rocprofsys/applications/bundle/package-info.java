/** The contents of an OSGi bundle. */
@NullMarked
package dev.rocprofsys.applications.bundle;

import org.jspecify.annotations.NullMarked;
