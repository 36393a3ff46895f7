// A campaign folder as one HTML page that needs no other file.
#pragma once

#include "campaign/document.h"

// With no `summary` it reads the folder's.
bool report_html_write(const char *folder, const json_t *summary, const char *path, Error *error);
