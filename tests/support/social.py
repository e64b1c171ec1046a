"""NapCat's habits with friends and groups. What it knows outlasts its socket, and events sent meanwhile are lost."""

from tests.support.napcat import FATES, OK, NapCat

DONE = OK | {"data": None}
REFUSED = FATES["refused"][1]
LLBOT_TIMEOUT = {"status": "failed", "retcode": 200, "data": None, "message": "Error: invoke timed out, sendMsg"}


class SocialNapCat(NapCat):
    """The account is in every group. Until `friends` is set, it can write to anybody and has no friend list."""

    def __init__(self, *arguments, llbot=False, **options):
        super().__init__(*arguments, **options)
        self.llbot = llbot
        self.friends = None
        self.all_muted, self.admin_in, self.removed_from = set(), set(), set()
        self.muted_until = {}
        # Open friend requests as (flag, user), oldest first, and the users whose requests QQ has filtered.
        self.requests, self.filtered = [], []
        self.actions |= {
            "get_group_info": self._group_info,
            "get_group_list": lambda params: OK | {"data": [{"group_id": one} for one in self._groups()]},
            "get_friend_list": self._friend_list,
            "set_friend_add_request": self._approve,
            "get_doubt_friends_add_request": self._filtered,
            "set_doubt_friends_add_request": self._approve_filtered,
        }

    def _notice(self, kind, sub_type, group, user, **more):
        self.push(post_type="notice", notice_type=kind, sub_type=sub_type, group_id=group, user_id=user, **more)

    def mute_all(self, group, on=True):
        (self.all_muted.add if on else self.all_muted.discard)(group)
        self._notice("group_ban", "ban" if on else "lift_ban", group, 0, duration=-1 if on else 0)

    def mute(self, group, seconds):
        """0 lifts it."""
        self.muted_until[group] = int(self.bot.now.timestamp() + seconds) if seconds else 0
        self._notice("group_ban", "ban" if seconds else "lift_ban", group, self.account, duration=seconds)

    def make_admin(self, group):
        self.admin_in.add(group)
        self._notice("group_admin", "set", group, self.account)

    def remove_from(self, group):
        self.removed_from.add(group)
        self._notice("group_decrease", "kick_me", group, self.account)

    def add_to(self, group):
        self.removed_from.discard(group)
        self._notice("group_increase", "approve", group, self.account)

    def leave(self, group, user):
        self._notice("group_decrease", "leave", group, user)

    def request_friend(self, user, *, filtered=False, second=None):
        if filtered:
            self.filtered.append(user)
            return
        flag = str(second or int(self.bot.now.timestamp()) + len(self.requests))
        self.requests.append((flag, user))
        self.push(post_type="request", request_type="friend", user_id=user, flag=flag, comment="")

    def can_speak_in(self, group):
        gagged = group in self.all_muted and group not in self.admin_in
        return not (gagged or group in self.removed_from or self.muted_until.get(group, 0) > self.bot.now.timestamp())

    def _groups(self):
        written_to = {params["group_id"] for params in self.called("send_group_msg")}
        return sorted((written_to | set(self.group_members)) - self.removed_from)

    def _send(self, params):
        if "group_id" in params:
            allowed = self.can_speak_in(params["group_id"])
        else:
            allowed = self.friends is None or params["user_id"] in (*self.friends, self.account, 999)
        answer = super()._send(params) if allowed or self.state != "alive" else REFUSED
        return LLBOT_TIMEOUT if self.llbot and answer and "Timeout" in answer.get("message", "") else answer

    def _member_info(self, params):
        group = params["group_id"]
        if params["user_id"] != self.account or group in self.removed_from:
            return super()._member_info(params)
        role = "admin" if group in self.admin_in else "member"
        return OK | {"data": params | {"role": role, "shut_up_timestamp": self.muted_until.get(group, 0)}}

    def _group_info(self, params):
        muted = params["group_id"] in self.all_muted
        field = {"shut_up_all_timestamp": (2**32 - 1) * muted} if self.llbot else {"group_all_shut": -muted}
        return OK | {"data": params | field}

    def _friend_list(self, params):
        return REFUSED if self.friends is None else OK | {"data": [{"user_id": one} for one in self.friends]}

    def _befriend(self, user):
        if self.friends is not None:
            self.friends.add(user)
        return DONE

    def _approve(self, params):
        """The flag is the request's second, and an approved request stays in the list."""
        user = next((user for flag, user in self.requests if flag == params["flag"]), None)
        return REFUSED if user is None else self._befriend(user)

    def _filtered(self, params):
        return OK | {"data": [{"flag": f"u_{one}", "uin": str(one), "type": "doubt"} for one in self.filtered]}

    def _approve_filtered(self, params):
        self.filtered.remove(user := int(params["flag"].removeprefix("u_")))
        return self._befriend(user)
