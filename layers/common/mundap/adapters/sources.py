"""The search services, as the settings describe them."""

from mundap.adapters.github import GitHub
from mundap.adapters.search_calls import Caller
from mundap.adapters.settings import Settings
from mundap.adapters.tavily import Tavily
from mundap_shared.search import Sources


def search_services(settings: Settings) -> Sources:
    return Sources(GitHub(settings, Caller()), Tavily(settings, Caller()))
