from banrye.generation.generators import generate_tests
from banrye.kit.shapes import Size
from banrye.model.budget import Budget
from banrye.puzzles.chicken_delivery import PUZZLE
from banrye.reduction.reducer import reduce_test


def test_reducer_finds_smallest_city_for_required_house_count():
    def find_test_with_52_houses(tests):
        return next((test for test in tests if len(PUZZLE.parse_input(test.text)[0].houses) >= 52), None)

    large = find_test_with_52_houses(generate_tests(PUZZLE, Size.LARGEST, 0))
    small = reduce_test(PUZZLE, large, find_test_with_52_houses, budget=Budget(120), seed=0)
    assert small.text.split()[0] == "26"
