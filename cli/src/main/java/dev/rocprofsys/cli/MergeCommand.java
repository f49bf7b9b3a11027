package dev.rocprofsys.cli;

import picocli.CommandLine.Command;

@Command(name = "merge")
final class MergeCommand {}
