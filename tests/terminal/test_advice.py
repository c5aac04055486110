def test_advice_names_its_place_in_the_menu_and_what_it_assumes(play):
    said = " ".join(play(["supremacy", "--seed", "1"], "advice", "1", "advice", "quit").split())
    assert "Advice: 1. Fight a round: If you fight on, you can expect to end 4 units ahead." in said
    assert "Advice: 2. Break off: " in said
    assert "This counts the space as 3 units" in said
