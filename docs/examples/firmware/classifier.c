#include "classifier.h"

#include <a64k.h>

#include "board.h"

enum { CLASSES = 4 };

/* The last layer of an int8 network gives the logits, in steps of 1/16. */
void classify(void) {
    static const char *const names[CLASSES] = {"silence", "noise", "yes", "no"};
    static const int8_t logits[CLASSES] = {24, -8, 52, 4};
    int8_t probabilities[CLASSES];
    a64k_softmax_s8(probabilities, logits, 1, CLASSES, 0.0625f);

    for (size_t i = 0; i < CLASSES; i++) {
        print(names[i]);
        print(": ");
        print_number((uint64_t)(probabilities[i] - INT8_MIN), 10);
        print(" in 256\n");
    }
}
