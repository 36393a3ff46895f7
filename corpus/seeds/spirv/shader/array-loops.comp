// spvhound-settings: env=vulkan1.1
#version 450
layout(binding = 0) buffer Table { int mode; int cells[]; };
void main() {
    int grid[4][4], sums[4];
    bool doubled = mode > 0;
    for (int row = 0; row < 4; row++)
        for (int column = 1; column < 4; column++)
            grid[row][column] = doubled ? grid[row][column - 1] * 2 : row;
    for (int row = 0; row < 4; row++) sums[row] = grid[row][3];
    for (int row = 0; row < 4; row++)
        if (row < 2) cells[row] = sums[row];
}
