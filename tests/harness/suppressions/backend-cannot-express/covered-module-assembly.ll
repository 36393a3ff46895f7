; Subject: llc@22
; SPIR-V has no place for this.
module asm "nop"
