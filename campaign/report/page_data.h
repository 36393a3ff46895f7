// What the HTML page shows of a campaign folder. campaign/report/page/data.js describes it.
#pragma once

#include "campaign/document.h"

// With no `summary` it reads the folder's. `page` is the path that the page will have.
json_t *page_data(const char *folder, const json_t *summary, const char *page);
