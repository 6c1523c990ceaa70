// A bot for any of the three games. Try it:
// c++ -O2 -o starter starter.cpp && tictactoe league Me=./starter easy
#include <iostream>
#include <random>
#include <string>
#include <vector>

struct Move {
    int row;
    int col;
};

struct Turn {
    std::string you;
    std::vector<std::string> board;  // A text for each row.
    std::vector<Move> moves;
    std::vector<Move> legal;
};

// Fill this in: return one move out of turn.legal.
Move choose_move(const Turn& turn, std::mt19937& random) {
    return turn.legal[random() % turn.legal.size()];
}

// The texts and numbers in one field of the line of JSON, in their order.
std::vector<std::string> field(const std::string& line, const std::string& name) {
    std::vector<std::string> values;
    std::string value;
    int depth = 0;
    for (char c : line.substr(line.find('"' + name + "\":") + name.size() + 3)) {
        if (c == '[') {
            depth++;
        } else if (c == ']') {
            depth--;
        } else if (c == ',' || c == '}') {
            if (!value.empty()) values.push_back(value);
            value.clear();
            if (depth == 0) break;
        } else if (c != '"') {
            value += c;
        }
    }
    return values;
}

// A field that is a list of moves.
std::vector<Move> moves(const std::string& line, const std::string& name) {
    std::vector<std::string> numbers = field(line, name);
    std::vector<Move> list;
    for (std::size_t i = 0; i < numbers.size(); i += 2) {
        list.push_back({std::stoi(numbers[i]), std::stoi(numbers[i + 1])});
    }
    return list;
}

int main() {
    for (std::string line; std::getline(std::cin, line);) {
        Turn turn{field(line, "you")[0], field(line, "board"), moves(line, "moves"), moves(line, "legal")};
        // So that a game can be run again.
        std::mt19937 random(std::stoul(field(line, "seed")[0]) + turn.moves.size());
        Move move = choose_move(turn, random);
        // Debugging belongs on standard error: std::cerr << line << '\n';
        std::cout << move.row << ' ' << move.col << std::endl;  // endl sends the move at once.
    }
}
