/* The checks of the release programs in C. A failed one is printed, and ends the program. */
#ifndef BYWAY_RELEASE_EXPECT_H
#define BYWAY_RELEASE_EXPECT_H

#include <byway/byway.h>
#include <stdio.h>
#include <stdlib.h>

static inline void expect(bool holds, const char* text, const char* file, int line) {
    if (!holds) {
        printf("%s:%d: expected %s\nThe last error was: %s\n", file, line, text, byway_error_message());
        exit(1);
    }
}

static inline bool is_near(double value, double wanted, double slack) {
    return value >= wanted - slack && value <= wanted + slack;
}

static inline byway_vec3 point(double x, double y, double z) {
    const byway_vec3 made = {x, y, z};
    return made;
}

#define EXPECT(...) expect((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define OK(...) expect((__VA_ARGS__) == BYWAY_OK, #__VA_ARGS__, __FILE__, __LINE__)

static inline double cost_of(const byway_path* path) {
    byway_path_status status;
    double cost;
    OK(byway_path_get_status(path, &status));
    OK(byway_path_get_cost(path, &cost));
    return status == BYWAY_PATH_STATUS_COMPLETE ? cost : -1;
}

#endif
