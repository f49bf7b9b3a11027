/**
 * Writes small native functions at run time, for x86-64 and AArch64. They serve as callbacks that never enter the JVM,
 * and spare the build a C compiler.
 */
@NullMarked
package dev.rocprofsys.nativebridge.machine;

import org.jspecify.annotations.NullMarked;
