#include <iostream>

// After filling your buffers:  print("pos", posBuf); print("nor", norBuf);
//                              print("tex", texBuf); print("ind", indBuf);
template <class Buffer> void print(const char *label, const Buffer &buffer) {
    std::cout.precision(9);
    std::cout << label << ':';
    for (auto number : buffer) std::cout << ' ' << +number;
    std::cout << std::endl;
}
