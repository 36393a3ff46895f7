// The table of feedback sources. Each is one file of this folder.
#include "engine/feedback/feedback.h"

extern const FeedbackSource feedback_blocks;
extern const FeedbackSource feedback_comparisons;
extern const FeedbackSource feedback_written_operations;

const FeedbackSource *const FEEDBACK_SOURCES[] = {
    &feedback_blocks,
    &feedback_comparisons,
    &feedback_written_operations,
    NULL,
};
