// A campaign folder as one HTML page that needs no other file.
#pragma once

#include "base/error.h"

bool report_html_write(const char *folder, const char *path, Error *error);
