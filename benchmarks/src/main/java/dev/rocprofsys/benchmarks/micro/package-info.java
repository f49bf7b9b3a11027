/** Operations that JMH times, each in turns with its floor. */
@NullMarked
package dev.rocprofsys.benchmarks.micro;

import org.jspecify.annotations.NullMarked;
