// spvhound-settings: env=vulkan1.1
#version 450
shared int state;
void main() {
    for (int step = 0; step < 4; step++) {
        switch (state) {
        case 0: state = step;
        case 1: continue;
        case 7: return;
        default: break;
        }
        do state >>= 1; while (state > 2 && step != state);
    }
}
