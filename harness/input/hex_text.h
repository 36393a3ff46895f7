// SPIR-V written as hexadecimal text: lists of words or bytes, C arrays, xxd and hexdump -C.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef enum { HEX_NOT_HEX, HEX_DECODED, HEX_MALFORMED } HexResult;

// Text counts as hex if its first numbers are SPIR-V's magic number, in either byte order.
HexResult hex_text_decode(const char *text, Buffer *binary, Error *error);
