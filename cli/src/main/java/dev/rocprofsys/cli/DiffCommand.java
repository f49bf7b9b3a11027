package dev.rocprofsys.cli;

import picocli.CommandLine.Command;

@Command(name = "diff")
final class DiffCommand {}
