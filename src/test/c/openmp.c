/* An OpenMP library for the JVM to call. */
#include <omp.h>
#include <unistd.h>

static double cells[1000];

void fill_cells(void) {
#pragma omp parallel num_threads(3)
    {
#pragma omp for schedule(dynamic, 100) nowait
        for (int i = 0; i < 1000; i++) {
            cells[i] = i;
        }
        if (omp_get_thread_num() == 1) {
            usleep(50000);
        }
#pragma omp barrier
#pragma omp single
        cells[0] = 1;
        cells[1 + omp_get_thread_num()] = 0;
    }
}

void nest_teams(void) {
    omp_set_max_active_levels(2);
    for (int round = 0; round < 200; round++) {
#pragma omp parallel num_threads(2)
        {
            int outer = omp_get_thread_num();
#pragma omp parallel num_threads(2)
            cells[2 * outer + omp_get_thread_num()] = round;
        }
    }
}
