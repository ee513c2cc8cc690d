from cases.models.api import ApiReply, ApiToken, FeedClock, Revision
from cases.models.audit import AuditEntry, Chain
from cases.models.corrections import RuleCorrection
from cases.models.decisions import Decision, Filing, Nudge, Packet
from cases.models.errands import Errand
from cases.models.folder import DroppedFile, WatchedFolder
from cases.models.forms import AgencyForm
from cases.models.households import Enrollment, Household, Income, Lane, Renewal
from cases.models.imports import ColumnMapping, DistinctPair, ImportRun, ImportStep, MergedCode
from cases.models.interviews import Interview
from cases.models.ledger import Entry
from cases.models.links import Link, LinkUse
from cases.models.messages import (
    BadNumber,
    Chase,
    Consent,
    Contact,
    EarlyStart,
    Message,
    OptOut,
    Poll,
    Reply,
    Wording,
)
from cases.models.office import Agency, Caseworker, ClosedDay, Role, SentForm, Site, User
from cases.models.papers import Document, Notice
from cases.models.people import Person
from cases.models.permissions import Permission
from cases.models.planning import CalendarFeed, Task
from cases.models.readings import Proposal
from cases.models.recovery import RecoveryCode
from cases.models.scans import Scan, ScanPage
from cases.models.settings import Setting
from cases.models.tips import Tip

__all__ = [
    "Agency",
    "AgencyForm",
    "ApiReply",
    "ApiToken",
    "AuditEntry",
    "BadNumber",
    "CalendarFeed",
    "Caseworker",
    "Chain",
    "Chase",
    "ClosedDay",
    "ColumnMapping",
    "Consent",
    "Contact",
    "Decision",
    "DistinctPair",
    "Document",
    "DroppedFile",
    "EarlyStart",
    "Enrollment",
    "Entry",
    "Errand",
    "FeedClock",
    "Filing",
    "Household",
    "ImportRun",
    "ImportStep",
    "Income",
    "Interview",
    "Lane",
    "Link",
    "LinkUse",
    "MergedCode",
    "Message",
    "Notice",
    "Nudge",
    "OptOut",
    "Packet",
    "Permission",
    "Person",
    "Poll",
    "Proposal",
    "RecoveryCode",
    "Renewal",
    "Reply",
    "Revision",
    "Role",
    "RuleCorrection",
    "Scan",
    "ScanPage",
    "SentForm",
    "Setting",
    "Site",
    "Task",
    "Tip",
    "User",
    "WatchedFolder",
    "Wording",
]
