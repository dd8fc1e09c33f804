"""ebn map, and its picture."""

import json
from xml.etree import ElementTree

from ebnlang.shooter.level.loading import level_from_bytes
from ebnlang.shooter.view.map_picture import picture_of


def with_a_shelf(plan):
    plan.box((160, 400), (-160, 160), (0, 200))
    plan.put("item_armor2", 320, 0, 200)
    plan.put("item_health", 0, 0)
    return plan.text()


def titles_in(picture):
    return [title.text for title in ElementTree.fromstring(picture).findall(".//{*}title")]


def test_it_reports_and_draws_what_is_cut_off(ebn, hall, tmp_path):
    (tmp_path / "shelf.map").write_text(with_a_shelf(hall))
    words = " ".join(ebn("map", "shelf.map").stdout.split())
    assert "Items 1 of 2 connected" in words
    assert "Armor2 320 0 224 there is a way from it, but none to it" in words

    summary = json.loads(ebn("map", "shelf.map", "--json", "-o", "shelf.svg").stdout)
    assert summary.pop("edges") > summary.pop("nodes") > 3
    assert summary == {
        "brushes": 7,
        "spawns": {"total": 1, "connected": 1},
        "items": {"total": 2, "connected": 1},
    }
    titles = titles_in((tmp_path / "shelf.svg").read_text())
    assert "Armor2 at 320 0 224: there is a way from it, but none to it" in titles


def test_each_command_warns_of_what_its_mode_leaves_out(ebn, hall, tmp_path):
    hall.put("item_health", 0, 0, notteam=1)
    (tmp_path / "hall.map").write_text(hall.text())
    assert "left out" not in ebn("map", "hall.map").stderr
    play = ["--seconds", "1", "--map"]
    for command in (["map"], ["run", "reactive", *play], ["arena", "--port", "0", *play]):
        words = " ".join(ebn(*command, "hall.map", "--mode", "tdm").stderr.split())
        assert "this entity is not meant for tdm; it is left out" in words


def test_the_picture_never_replaces_the_level(ebn, hall, tmp_path):
    (tmp_path / "hall.map").write_text(hall.text())
    assert ebn("map", "hall.map", "-o", "hall.map").returncode == 2
    assert (tmp_path / "hall.map").read_text() == hall.text()


def test_a_name_stays_text(hall):
    level = level_from_bytes("<b>&{x}\x01.map", hall.text().encode())
    assert titles_in(picture_of(level))[0] == "<b>&{x}�"


def test_a_point_goes_by_its_message(ebn, hall, tmp_path):
    hall.put("domination_point", 320, 0, 200, message="[b]<Top>\x1b")
    hall.put("domination_point", 0, 0)
    (tmp_path / "shelf.map").write_text(with_a_shelf(hall))
    report = ebn("map", "shelf.map", "-o", "shelf.svg").stdout
    assert "point [b]<Top>� 320 0 224" in " ".join(report.split())
    titles = titles_in((tmp_path / "shelf.svg").read_text(encoding="utf-8"))
    assert "point at 0 0 24" in titles
    assert any(title.startswith("point [b]<Top>� at 320 0 224") for title in titles)
