// Numbers the ids of a module from 1, without gaps.
#pragma once

#include "base/buffer.h"

typedef enum { IDS_BY_APPEARANCE, IDS_BY_VALUE } IdOrder;

void renumber_ids(Buffer *binary, IdOrder order);
