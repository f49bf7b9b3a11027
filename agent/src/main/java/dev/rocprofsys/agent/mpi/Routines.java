package dev.rocprofsys.agent.mpi;

import dev.rocprofsys.core.buffer.Names;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The routines that are recorded, and the methods by which the two bindings offer them. */
final class Routines {
    /** @param numbers the names of the numeric parameters that are no counts, or of a query's result */
    record Row(String name, Kind kind, Share sends, Share receives, List<String> numbers) {}

    /**
     * Class | kind, and the shares that it sends and receives | numbers | C names. A method has the C name, but for case,
     * underscores and the class's name in front. Other spellings follow an equals sign.
     */
    private static final String TABLE = """
            MPI     | INIT                 | required | Init Init_thread
            MPI     | PLAIN                |          | Finalize Buffer_attach=attachBuffer Buffer_detach=detachBuffer
            Comm    | ABORT                | errorcode | Abort
            Comm    | QUERY                | rank     | Comm_rank=getRank
            Comm    | QUERY                | size     | Comm_size=getSize Comm_remote_size=getRemoteSize
            Comm    | SEND ONE NONE        | dest tag | Send Bsend Ssend Rsend Isend Ibsend Issend Irsend
            Comm    | RECEIVE              | source tag | Recv
            Comm    | POST_RECEIVE         | source tag | Irecv
            Comm    | PROBE                | source tag | Probe Iprobe
            Comm    | SEND_AND_RECEIVE ONE NONE | dest sendtag source recvtag | Sendrecv Sendrecv_replace
            Comm    | PREPARE_SEND         | dest tag | Send_init Bsend_init Ssend_init Rsend_init
            Comm    | PREPARE_RECEIVE      | source tag | Recv_init
            Comm    | PLAIN                | position | Pack Unpack
            Comm    | PLAIN                |          | Barrier Ibarrier Alltoallw Ialltoallw Reduce_local
            Comm    | PLAIN ONE_AT_ROOT ONE_ELSEWHERE | root | Bcast Ibcast
            Comm    | PLAIN ONE ONE_AT_ROOT  | root   | Reduce Ireduce
            Comm    | PLAIN ONE EACH_AT_ROOT | root   | Gather Igather Gatherv Igatherv
            Comm    | PLAIN EACH_AT_ROOT ONE | root   | Scatter Iscatter Scatterv Iscatterv
            Comm    | PLAIN ONE ONE        |          | Allreduce Iallreduce Scan Iscan Exscan Iexscan
            Comm    | PLAIN ONE EACH       |          | Allgather Iallgather Allgatherv Iallgatherv
            Comm    | PLAIN EACH EACH      |          | Alltoall Ialltoall Alltoallv Ialltoallv
            Comm    | PLAIN EACH ONE       |          | Reduce_scatter Ireduce_scatter
            Comm    | PLAIN EACH ONE       |          | Reduce_scatter_block Ireduce_scatter_block
            Comm    | PLAIN                |          | Neighbor_allgather Neighbor_allgatherv
            Comm    | PLAIN                |          | Ineighbor_allgather Ineighbor_allgatherv
            Comm    | PLAIN                |          | Neighbor_alltoall Neighbor_alltoallv
            Comm    | PLAIN                |          | Ineighbor_alltoall Ineighbor_alltoallv
            Comm    | DUPLICATE            |          | Comm_dup=clone Comm_idup Comm_dup_with_info
            Comm    | CREATE               | color key | Comm_split
            Comm    | CREATE               | split_type key | Comm_split_type
            Comm    | CREATE               | tag      | Comm_create Comm_create_group
            Comm    | CREATE               |          | Cart_create=createCart Graph_create=createGraph
            Comm    | CREATE               |          | Dist_graph_create=createDistGraph Intercomm_merge=merge
            Comm    | CREATE               |          | Dist_graph_create_adjacent=createDistGraphAdjacent
            Comm    | JOIN                 | local_leader remote_leader tag | Intercomm_create=createIntercomm
            Comm    | FREE_COMMUNICATOR    |          | Comm_free Comm_disconnect
            Comm    | PLAIN                | root     | Comm_accept Comm_connect Comm_spawn_multiple
            Comm    | PLAIN                | maxprocs root | Comm_spawn
            Cart    | CREATE               |          | Cart_sub
            Cart    | QUERY                | rank     | Cart_rank=getRank
            Cart    | PLAIN                | rank     | Cart_coords=getCoords
            Cart    | PLAIN                | direction disp | Cart_shift
            Request | COMPLETE             |          | Wait=waitFor=waitStatus Test=testStatus Request_get_status
            Request | COMPLETE             |          | Waitall=waitAllStatus Testall=testAllStatus
            Request | COMPLETE_SOME        |          | Waitany=waitAnyStatus Testany=testAnyStatus
            Request | COMPLETE_SOME        |          | Waitsome=waitSomeStatus Testsome=testSomeStatus
            Request | START                |          | Start Startall
            Request | CANCEL               |          | Cancel
            Request | FREE_REQUEST         |          | Request_free
            Message | MATCH                | source tag | Mprobe Improbe
            Message | RECEIVE_MATCHED      |          | Mrecv
            Message | POST_MATCHED         |          | Imrecv
            Win     | PLAIN ONE NONE       | target_rank target_disp | Put Rput Accumulate Raccumulate
            Win     | PLAIN NONE ONE       | target_rank target_disp | Get Rget
            Win     | PLAIN                | target_rank target_disp | Get_accumulate Rget_accumulate
            Win     | PLAIN                | target_rank target_disp | Fetch_and_op Compare_and_swap
            Win     | PLAIN                | assert   | Win_fence Win_start Win_post Win_lock_all
            Win     | PLAIN                | lock_type rank assert | Win_lock
            Win     | PLAIN                | rank     | Win_unlock Win_flush Win_flush_local
            Win     | PLAIN                |          | Win_complete Win_wait=waitFor Win_test Win_sync Win_free
            Win     | PLAIN                |          | Win_unlock_all Win_flush_all Win_flush_local_all
            File    | PLAIN                | size     | File_set_size File_preallocate
            File    | PLAIN                |          | File_close File_delete File_sync File_set_view
            File    | PLAIN                | offset whence | File_seek File_seek_shared
            """;

    /** What follows {@code File_read} and {@code File_write}, with or without an {@code i} before the verb. */
    private static final List<String> FILE_ACCESSES = List.of(
            "",
            "_at",
            "_all",
            "_at_all",
            "_shared",
            "_ordered",
            "_all_begin",
            "_all_end",
            "_at_all_begin",
            "_at_all_end",
            "_ordered_begin",
            "_ordered_end");

    private final Names names;
    private final Map<String, Row> rows = new HashMap<>();
    private final Map<String, Map<String, Optional<Routine>>> byOwner = new ConcurrentHashMap<>();

    Routines(Names names) {
        this.names = names;
        for (String line : TABLE.lines().toList()) {
            String[] cells = line.split("\\|", -1);
            for (String spellings : words(cells[3])) {
                add(cells[0].strip(), words(cells[1]), words(cells[2]), spellings.split("=", -1));
            }
        }
        for (String verb : List.of("read", "write", "iread", "iwrite")) {
            for (String access : FILE_ACCESSES) {
                add("File", List.of("PLAIN"), List.of("offset"), "File_" + verb + access);
            }
        }
    }

    /** The routine of a method, spelt {@code send(...)V}, or null if it is not recorded. */
    @Nullable
    Routine of(Class<?> owner, String method) {
        Map<String, Optional<Routine>> byMethod =
                byOwner.computeIfAbsent(owner.getName(), any -> new ConcurrentHashMap<>());
        Optional<Routine> routine = byMethod.get(method);
        if (routine == null) {
            routine = Optional.ofNullable(parse(owner, method));
            byMethod.putIfAbsent(method, routine);
        }
        return routine.orElse(null);
    }

    private @Nullable Routine parse(Class<?> owner, String method) {
        int descriptor = method.indexOf('(');
        String name = method.substring(0, descriptor);
        List<String> families = switch (owner.getSimpleName()) {
            case "CartComm", "Cartcomm" -> List.of("Cart", "Comm");
            case "Intracomm", "Intercomm", "GraphComm", "Graphcomm" -> List.of("Comm");
            case "Prequest" -> List.of("Request");
            default -> List.of(owner.getSimpleName());
        };
        for (String family : families) {
            Row row = rows.get(key(family, name));
            if (row != null) {
                MethodType type =
                        MethodType.fromMethodDescriptorString(method.substring(descriptor), owner.getClassLoader());
                return new Routine(row, name, type, families.contains("Comm"), names);
            }
        }
        return null;
    }

    private void add(String family, List<String> meaning, List<String> numbers, String... spellings) {
        Row row = new Row(
                "MPI_" + spellings[0],
                Kind.valueOf(meaning.get(0)),
                meaning.size() > 1 ? Share.valueOf(meaning.get(1)) : Share.NONE,
                meaning.size() > 1 ? Share.valueOf(meaning.get(2)) : Share.NONE,
                numbers);
        for (String spelling : spellings) {
            rows.put(key(family, spelling.replace(family + "_", "")), row);
        }
    }

    private static String key(String family, String method) {
        return family + "." + method.replace("_", "").toLowerCase(Locale.ROOT);
    }

    private static List<String> words(String cell) {
        return cell.isBlank() ? List.of() : List.of(cell.strip().split(" "));
    }
}
