/** A Spring Boot application, in a package of its own for the component scan. */
@NullMarked
package dev.rocprofsys.applications.boot;

import org.jspecify.annotations.NullMarked;
