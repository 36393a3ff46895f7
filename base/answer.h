// Yes or no, for a question that may not have been asked.
#pragma once

typedef enum { ANSWER_NONE, ANSWER_NO, ANSWER_YES } Answer;
