/** A small parallel program to trace. Start reading at {@link dev.rocprofsys.example.SimilarBooks}. */
@NullMarked
package dev.rocprofsys.example;

import org.jspecify.annotations.NullMarked;
