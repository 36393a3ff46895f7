#include "campaign/panel.h"

#include "base/memory.h"

#include <stdlib.h>

typedef struct PanelSeat {
    Subject subject;
    Examiner *examiner;
    Breeder *breeder;
} PanelSeat;

static PanelSeat *seat_of(Panel *panel, const Subject *subject) {
    for (PanelSeat *seat = panel->seats; seat && seat < panel->seats + panel->count; seat++)
        if (subject_equal(&seat->subject, subject))
            return seat;
    ARRAY_PUSH(panel->seats, panel->count, panel->capacity, (PanelSeat){.subject = *subject});
    return &panel->seats[panel->count - 1];
}

Examiner *panel_examiner(Panel *panel, const Subject *subject, Error *error) {
    PanelSeat *seat = seat_of(panel, subject);
    if (!seat->examiner)
        seat->examiner = examiner_open(subject, false, error);
    return seat->examiner;
}

Breeder *panel_breeder(Panel *panel, const Subject *subject, Error *error) {
    PanelSeat *seat = seat_of(panel, subject);
    if (!seat->breeder)
        seat->breeder = breeder_open(subject, error);
    return seat->breeder;
}

void panel_close(Panel *panel) {
    for (size_t i = 0; i < panel->count; i++) {
        examiner_close(panel->seats[i].examiner);
        breeder_close(panel->seats[i].breeder);
    }
    free(panel->seats);
    *panel = (Panel){0};
}
