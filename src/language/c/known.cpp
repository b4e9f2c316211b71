// Right in every standard of C++, with every warning on.
#include <cmath>
#include <iostream>
#include <string>

int main()
{
    double number = 0;
    std::cin >> number;
    std::cout << std::sqrt(number) << std::string(".0") << std::endl;
}
