# The acceptance test's guest: a boot sector, so that it needs no image and boots at once under emulation.
# Record N is the number N at the start of sector N. On the serial port it prints, in hexadecimal:
#   tpm N    how often its TPM has been powered on, which the TPM keeps in its persistent state
#   found N  records 1 to N were all on the disk at boot
#   ack N    the disk has acknowledged record N
# counter.hex is this file, assembled. e2e/lab/counter.test.ts checks that, and prints the bytes if it is not.
        .code16
        .intel_syntax noprefix
        .equ BASE, 0x7c00
        .equ REPLY, 0x600
        .equ BUFFER, 0x8000
        .equ BATCH, 32
        .equ LAST_RECORD, 32736         # The last whole batch of 16 MiB.
        .equ SERIAL, 0x3f8

start:  xor ax, ax
        mov ds, ax
        mov es, ax
        mov ss, ax
        mov sp, BASE
        cld
        sti
        mov [BASE + drive - start], dl

        mov eax, 0xbb02                 # TCG_PassThroughToTPM
        mov ebx, 0x41504354
        xor ecx, ecx
        xor edx, edx
        mov di, BASE + read_clock - start
        mov si, REPLY
        int 0x1a
        mov ebp, [REPLY + 30]           # TPMS_TIME_INFO.clockInfo.resetCount
        bswap ebp
        mov si, BASE + tpm - start
        call report

        xor ebp, ebp
scan:   mov ax, 0x4200
        call transfer
        mov bx, BUFFER
check:  lea eax, [ebp + 1]
        cmp [bx], eax
        jne scanned
        inc ebp
        add bx, 512
        cmp bx, BUFFER + BATCH * 512
        jne check
        cmp ebp, LAST_RECORD
        jb scan
scanned:
        mov si, BASE + found - start
        call report

        mov word ptr [BASE + sectors - start], 1
write:  cmp ebp, LAST_RECORD
        jae idle
        lea eax, [ebp + 1]
        mov [BUFFER], eax
        mov ax, 0x4300
        call transfer
        inc ebp
        mov si, BASE + ack - start
        call report
        mov cx, 5                       # Timer ticks, of 55 ms each.
rest:   hlt
        loop rest
        jmp write

# Reads or writes, as AH says, from sector EBP + 1.
transfer:
        lea ecx, [ebp + 1]
        mov [BASE + sector - start], ecx
        mov dl, [BASE + drive - start]
        mov si, BASE + packet - start
        int 0x13
        jc failed
        ret
failed: mov si, BASE + error - start
        call report
idle:   hlt
        jmp idle

# Prints the text at SI, then EBP, and ends the line.
report: lodsb
        test al, al
        jz number
        call print
        jmp report
number: mov cx, 8
digit:  rol ebp, 4
        mov ax, bp
        and al, 15
        add al, '0'
        cmp al, '9'
        jbe 1f
        add al, 'a' - '9' - 1
1:      call print
        loop digit
        mov al, 10
print:  push ax
        mov dx, SERIAL + 5
1:      in al, dx
        test al, 0x20
        jz 1b
        pop ax
        mov dx, SERIAL
        out dx, al
        ret

tpm:    .asciz "\ntpm "
found:  .asciz "found "
ack:    .asciz "ack "
error:  .asciz "error "
drive:  .byte 0
packet: .word 16
sectors:
        .word BATCH, BUFFER, 0
sector: .quad 0
read_clock:
        .word 18, 0, 64, 0
        .byte 0x80, 1, 0, 0, 0, 10, 0, 0, 1, 0x81

        .org 510
        .word 0xaa55
