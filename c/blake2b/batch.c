/* Each lane takes the first of the kernel's three places to fall free. The last few are opened
 * together and take turns, so that they all end together. */
#include "c/blake2b/batch.h"

/* A turn this short keeps BLAKE2bp's leaves, which share cache lines and pages, within 16 KiB of
 * one another. */
enum { MAX_TURN_BLOCKS = 32 };

static void sort_longest_first(blake2b_lane **lanes, size_t count) {
    for (size_t i = 1; i < count; i++) {
        blake2b_lane *const lane = lanes[i];
        size_t place = i;
        for (; place && lanes[place - 1]->left < lane->left; place--)
            lanes[place] = lanes[place - 1];
        lanes[place] = lane;
    }
}

static size_t blocks_until_one_ends(blake2b_lane *const *lanes, size_t count) {
    return blocks_in(a64k_min(a64k_min(lanes[0]->left, lanes[1]->left), lanes[count - 1]->left));
}

/* Puts the three longest first. They may run until one ends, or until the fourth can wait no longer
 * without ending after the rest. */
static size_t plan_turn(blake2b_lane **lanes, size_t count) {
    sort_longest_first(lanes, count);
    const size_t until_one_ends = blocks_in(lanes[WOVEN_LANES - 1]->left);
    if (until_one_ends == 1)
        return 1;
    size_t others = 0;
    for (size_t i = 1; i < count; i++)
        others += blocks_in(lanes[i]->left);
    /* The longest keeps a place to itself if it is more than a third of the work. */
    const size_t turns_to_go =
        a64k_min((blocks_in(lanes[0]->left) + others + 2) / 3, (others + 1) / 2);
    const size_t slack = turns_to_go - blocks_in(lanes[WOVEN_LANES]->left);
    return a64k_min(a64k_min(until_one_ends, slack), MAX_TURN_BLOCKS);
}

void a64k_blake2b_run_batch(const blake2b_source *source, void *context, size_t first, size_t end,
                            blake2b_woven_kernel *weave) {
    const size_t places = weave ? WOVEN_LANES : 1, last_few = weave ? MAX_OPEN_LANES : 1;
    blake2b_lane *lanes[MAX_OPEN_LANES];
    for (size_t next = first, count = 0;;) {
        while (next < end && (count < places || count + (end - next) <= last_few)) {
            lanes[count] = source->open_lane(context, next++);
            count += lanes[count] != NULL;
        }
        if (!count)
            return;
        const size_t running = a64k_min(count, places);
        if (running == 1)
            a64k_blake2b_run_lane(lanes[0], source->stride);
        else
            weave(lanes, running,
                  count > running ? plan_turn(lanes, count) : blocks_until_one_ends(lanes, count),
                  source->stride);
        for (size_t i = running; i-- > 0;) {
            if (!lanes[i]->left) {
                source->close_lane(context, lanes[i]);
                lanes[i] = lanes[--count];
            }
        }
    }
}

void a64k_blake2b_close_stream(void *context, blake2b_lane *lane) {
    (void)context;
    close_update(lane);
}
