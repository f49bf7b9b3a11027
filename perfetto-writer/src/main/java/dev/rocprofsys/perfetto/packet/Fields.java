package dev.rocprofsys.perfetto.packet;

/** The field numbers and enum values of {@code trace.proto}. Generated classes would add 55 ms to every start. */
public final class Fields {
    public static final int TRACE_PACKET = 1;

    private Fields() {}

    public interface Packet {
        int CLOCK_SNAPSHOT = 6;
        int TIMESTAMP = 8;
        int SEQUENCE_ID = 10;
        int TRACK_EVENT = 11;
        int INTERNED_DATA = 12;
        int SEQUENCE_FLAGS = 13;
        int COMPRESSED_PACKETS = 50;
        int CLOCK_ID = 58;
        int DEFAULTS = 59;
        int TRACK_DESCRIPTOR = 60;
        int ATTRIBUTES = 126;
        int STACK_SAMPLE = 135;

        int STATE_CLEARED = 1;
    }

    public interface Defaults {
        int TRACK_EVENT = 11;
        int CLOCK_ID = 58;
        int STACK_SAMPLE = 100;
    }

    public interface Attribute {
        /** Keeps our keys apart from those of other tools. */
        String PREFIX = "rocprofsys.";

        int ENTRY = 1;
        int KEY = 1;
        int TEXT = 3;
    }

    public interface Snapshot {
        int CLOCKS = 1;
        int PRIMARY_CLOCK = 2;
    }

    public interface Clock {
        int ID = 1;
        int TIMESTAMP = 2;
        int IS_INCREMENTAL = 3;
        int UNIT_MULTIPLIER = 4;

        int REALTIME = 1;
        int MONOTONIC = 3;
        int BOOTTIME = 6;
        int OF_SEQUENCE = 64;
    }

    public interface Descriptor {
        int UUID = 1;
        int NAME = 2;
        int PROCESS = 3;
        int THREAD = 4;
        int PARENT_UUID = 5;
        int COUNTER = 8;
        int ORDER_RANK = 12;
        int PROCESS_ORDERING = 19;
        int THREAD_ORDERING = 20;

        int EXPLICIT_ORDER = 1;

        int PID = 1;
        int TID = 2;
        int THREAD_NAME = 5;
        int PROCESS_NAME = 6;
        int UNIT_NAME = 6;
    }

    public interface Event {
        int CATEGORY_IID = 3;
        int ANNOTATION = 4;
        int TYPE = 9;
        int NAME_IID = 10;
        int TRACK_UUID = 11;
        int CATEGORY = 22;
        int NAME = 23;
        int COUNTER_VALUE = 30;
        int EXTRA_COUNTER_UUID = 31;
        int DOUBLE_COUNTER_VALUE = 44;
        int EXTRA_DOUBLE_COUNTER_UUID = 45;
        int FLOW_ID = 47;
        int TERMINATING_FLOW_ID = 48;

        int BEGIN = 1;
        int END = 2;
        int INSTANT = 3;
        int COUNTER = 4;
    }

    public interface Annotation {
        int NAME_IID = 1;
        int BOOL = 2;
        int INT = 4;
        int DOUBLE = 5;
        int STRING = 6;
        int NAME = 10;
        int STRING_IID = 17;
    }

    public interface Sample {
        int TASK_CONTEXT = 1;
        int CALLSTACK_IID = 6;
        int WEIGHT = 11;

        int PID = 2;
        int TID = 3;

        int SOURCE = 1;
        int WEIGHT_DESCRIPTOR = 2;
        int WEIGHT_NAME = 2;
        int WEIGHT_UNIT = 3;

        int NANOSECONDS = 1;
        int BYTES = 4;
    }

    public interface Interned {
        int CATEGORIES = 1;
        int EVENT_NAMES = 2;
        int ANNOTATION_NAMES = 3;
        int FUNCTION_NAMES = 5;
        int FRAMES = 6;
        int CALLSTACKS = 7;
        int ANNOTATION_STRINGS = 29;

        int IID = 1;
        int TEXT = 2;
        int FUNCTION_NAME_IID = 2;
        int LINE = 6;
        int FRAME_IID = 2;
    }
}
