/* A reference with a function for each kind of value in C. */
#include <stdbool.h>
#include <stdio.h>

#define COLUMNS 3

typedef struct {
    int x, y;
} Point;

typedef enum { RED, GREEN, BLUE } Colour;

typedef struct Stack {
    int items[4];
    int top;
} Stack;

Point middle(Point one, Point other)
{
    return (Point){(one.x + other.x) / 2, (one.y + other.y) / 2};
}

Colour next(Colour colour) { return (colour + 1) % 3; }

void halve(int* number) { *number /= 2; }

void join(char* out, const char* text, char last)
{
    sprintf(out, "%s-%c", text, last);
}

double mean(int table[][COLUMNS], int rows)
{
    double sum = 0;
    for (int at = 0; at < rows * COLUMNS; ++at) {
        sum += table[at / COLUMNS][at % COLUMNS];
    }
    return sum / (rows * COLUMNS);
}

void start(Stack* stack) { stack->top = 0; }

bool push(Stack* stack, int item)
{
    if (stack->top == 4) return false;
    stack->items[stack->top++] = item;
    return true;
}

int pop(Stack* stack) { return stack->items[--stack->top]; }
