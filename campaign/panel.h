// Examiners and breeders for any number of subjects, opened when first needed and then kept.
#pragma once

#include "harness/breeder.h"
#include "harness/examiner.h"

// Zero is empty.
typedef struct {
    struct PanelSeat *seats;
    size_t count;
    size_t capacity;
} Panel;

Examiner *panel_examiner(Panel *panel, const Subject *subject, Error *error);
Breeder *panel_breeder(Panel *panel, const Subject *subject, Error *error);
void panel_close(Panel *panel);
