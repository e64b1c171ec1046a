from collections import Counter

from rules.core.dice import derive, seed_hash, throw


def test_a_roll_is_hmac_sha256_of_its_key():
    # RFC 4231, test case 2. Revealed seeds of old games must go on verifying.
    digest = 0x5BDCC146BF60754E6A042426089575C75A003F089D2739839DEC58B964EC3843
    assert derive("Jefe", "what do ya want for nothing?", 100) == digest % 100 + 1


def test_the_published_hash_is_sha256():
    assert seed_hash("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_faces_are_even():
    # 1,000 of each are expected, with a standard deviation of 29.
    faces = Counter(derive("seed", f"key{number}", 6) for number in range(6000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(880 < seen < 1120 for seen in faces.values())


def test_a_check_succeeds_up_to_its_chance():
    assert [throw("seed", "key", 100, 40, value).success for value in (1, 40, 41)] == [True, True, False]


def test_a_forced_outcome_keeps_the_natural_face_and_is_marked():
    natural, forced = throw("seed", "key", 100, 0, None), throw("seed", "key", 100, 0, "success")
    assert (natural.success, natural.forced) == (False, False)
    assert (forced.success, forced.forced, forced.value) == (True, True, natural.value)


def test_a_forced_face_stays_on_the_die():
    assert throw("seed", "key", 6, None, 99).value == 6
