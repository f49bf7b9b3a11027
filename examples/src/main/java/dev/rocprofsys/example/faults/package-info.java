/** Programs that each have one fault for the report to find. With the argument {@code fixed}, they run without it. */
@NullMarked
package dev.rocprofsys.example.faults;

import org.jspecify.annotations.NullMarked;
