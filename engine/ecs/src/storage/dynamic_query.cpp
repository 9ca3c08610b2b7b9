#include "storage/dynamic_terms.hpp"

namespace orrery {

detail::TermList detail::list_terms(detail::Database& database, std::span<const DynamicTerm> terms) {
    database.require_unlocked("make a query");
    detail::TermList list(database);
    for (std::size_t i = 0; i < terms.size(); ++i) {
        const DynamicTerm& term = terms[i];
        detail::Component& component = database.component(term.component);
        if (term.access == Access::WriteOnDemand)
            throw Error("a dynamic query cannot write " + component.name + " on demand: read it, and use write_by_id");
        if (term.access == Access::Write && component.info.immutable)
            throw Error("a query cannot write " + component.name + ", which is immutable");
        list.add(component, term.presence, term.access);
        const bool group_goes_on =
            term.presence == Presence::AnyOf && i + 1 < terms.size() && terms[i + 1].presence == Presence::AnyOf;
        if (!group_goes_on) list.end_field();
    }
    return list;
}

DynamicQuery::DynamicQuery(Store& store, std::span<const DynamicTerm> terms)
    : state_(detail::list_terms(store.database(), terms), false) {}

std::size_t DynamicQuery::size() {
    state_.refresh();
    return state_.rows();
}

std::vector<Entity> DynamicQuery::entities() {
    state_.refresh();
    return state_.entities();
}

void* DynamicQuery::Rows::value(std::size_t term, std::size_t row) const {
    if (term >= state_->terms().size() || row >= size())
        throw Error("the rows have no term " + std::to_string(term) + " in row " + std::to_string(row));
    const detail::Cell cell = state_->database().cell(entities()[row], state_->terms()[term].component);
    return cell.column ? cell.column->at(cell.row) : nullptr;
}

} // namespace orrery
