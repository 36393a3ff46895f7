// compile-with: -g
typedef float2 Point;
kernel void shift(global Point *points, int distance) {
    Point first = *points;
    points[1] = first + (float)distance;
}
