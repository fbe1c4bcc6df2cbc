asm(".data\n.hidden blob\nblob: .incbin \"" BLOB "\"\n.text");
extern "C" __attribute__((visibility("hidden"))) char blob;
double library(), forced(), flagged();
double value()
{
    return blob - '0' + 10 * library() + 100 * forced();
}
