#include "mutation/archive_mutator.hpp"

#include "archive/untyped_reader.hpp"
#include "mutation/extremes.hpp"

#include <cfloat>
#include <cmath>

namespace orrery::fuzz {
namespace {

using reflect::Kind;
using replay::SavedType;

/// A stretch of an archive: its own bytes, and then its parts.
struct Piece {
    enum class Form : std::uint8_t {
        Plain,
        Counted, ///< after the number of its parts
        Sized,   ///< after the number of its bytes
    };

    Form form = Form::Plain;
    const SavedType* type = nullptr;
    std::string bytes;
    std::vector<Piece> parts;

    void write(replay::Output& out) const {
        replay::Output sized;
        replay::Output& into = form == Form::Sized ? sized : out;
        if (form == Form::Counted) out.number(parts.size());
        into.bytes += bytes;
        for (const Piece& part : parts) part.write(into);
        if (form == Form::Sized) out.text(sized.bytes);
    }
};

class PieceReader {
public:
    explicit PieceReader(const replay::Schema& schema) : schema_(schema) {}

    Piece read(const SavedType& type, replay::Input& in, int depth = 0) const {
        replay::check_read_depth(depth);
        Piece piece{.type = &type};
        if (type.kind == Kind::String) {
            piece = {Piece::Form::Sized, &type, std::string(in.text())};
        } else if (type.kind == Kind::Struct) {
            read_struct(piece, in, depth + 1);
        } else if (replay::is_sequence(type.kind) || type.kind == Kind::Map) {
            if (!replay::is_packed(type.kind)) piece.form = Piece::Form::Counted;
            for (std::size_t left = replay::is_packed(type.kind) ? type.count : in.count(); left != 0; --left) {
                Piece& item = piece.parts.emplace_back();
                if (type.kind == Kind::Map) item.parts.push_back({Piece::Form::Sized, nullptr, std::string(in.text())});
                item.parts.push_back(read(schema_[type.element], in, depth + 1));
            }
        } else {
            piece.bytes = taken(in, [&] { replay::read_untyped(schema_, type, in); });
        }
        return piece;
    }

private:
    static std::string taken(const replay::Input& in, const auto& take) {
        const std::string_view before = in.rest();
        take();
        return std::string(before.substr(0, before.size() - in.rest().size()));
    }

    void read_struct(Piece& piece, replay::Input& in, int depth) const {
        const SavedType& type = *piece.type;
        for (const SavedType::Field& field : type.fields) piece.parts.push_back(read(schema_[field.type], in, depth));
        if (type.fields.size() == 3 && type.fields[1].name == "type" && type.fields[2].name == "bytes")
            open_values(piece.parts[2], replay::Input(piece.parts[1].bytes).fixed<std::uint32_t>(), depth);
        if (type.fields.empty() && !type.has_parts) piece.bytes = in.raw(1);
        if (!type.has_parts) return;
        Piece& held = piece.parts.emplace_back(Piece::Form::Counted);
        for (std::size_t left = in.count(); left != 0; --left) {
            std::uint64_t number = 0;
            Piece& part = held.parts.emplace_back();
            part.bytes = taken(in, [&] { in.text(), number = in.number(); });
            part.parts.push_back(read(schema_[number], in, depth));
        }
    }

    /// A snapshot has a column as a text, which is values of another type.
    void open_values(Piece& text, std::uint32_t type, int depth) const {
        Piece column{Piece::Form::Sized};
        for (replay::Input in(text.bytes); !in.rest().empty();) column.parts.push_back(read(schema_[type], in, depth));
        if (!column.parts.empty()) text = std::move(column);
    }

    const replay::Schema& schema_;
};

/// Those that can be changed: all but the ones that only hold others together.
void list_pieces(Piece& piece, std::vector<Piece*>& all) {
    if (piece.form != Piece::Form::Plain || piece.parts.empty()) all.push_back(&piece);
    for (Piece& part : piece.parts) list_pieces(part, all);
}

void mutate_scalar(Piece& piece, Dice& dice) {
    std::string& bytes = piece.bytes;
    const auto put = [&](auto value) { std::memcpy(bytes.data(), &value, std::min(sizeof value, bytes.size())); };
    if (piece.type->kind == Kind::Any) return mutate_bytes(bytes, dice);
    if (piece.type->kind == Kind::Float) {
        const double real = any_real(dice);
        if (bytes.size() == sizeof real) return put(real);
        return put(static_cast<float>(std::abs(real) == DBL_MAX ? 1 : real));
    }
    if (piece.type->kind == Kind::Bool) return put(!bytes[0]);
    if (dice.one_in(2)) return put(extreme_integer(dice));
    char& byte = dice.one_in(2) ? bytes[0] : dice.pick(bytes);
    byte = static_cast<char>(byte + (dice.one_in(2) ? 1 : -1));
}

void mutate_piece(Piece& root, Dice& dice) {
    // A few steps down first, so that a long list does not get all the attention.
    Piece* start = &root;
    for (std::size_t steps = dice.below(8); steps != 0 && !start->parts.empty(); --steps)
        start = &dice.pick(start->parts);
    std::vector<Piece*> near, all;
    list_pieces(*start, near);
    // Most floats are accepted whatever they are, so one run can try many.
    for (std::size_t left = dice.one_in(3) ? 8 : 0; left != 0; --left)
        if (Piece& any = *dice.pick(near); any.type && any.type->kind == Kind::Float) mutate_scalar(any, dice);
    Piece& piece = *dice.pick(near);

    list_pieces(root, all);
    std::erase_if(all, [&](const Piece* other) { return other->type != piece.type || other->form != piece.form; });
    Piece kin = *dice.pick(all);
    if (piece.type && dice.one_in(piece.parts.empty() && piece.form != Piece::Form::Plain ? 2 : 5))
        piece = std::move(kin);
    else if (!piece.parts.empty() || piece.form == Piece::Form::Counted)
        mutate_list(piece.parts, dice);
    else if (piece.form == Piece::Form::Sized)
        piece.bytes = awkward_text(dice);
    else
        mutate_scalar(piece, dice);
}

} // namespace

std::string mutate_described(std::string_view bytes, replay::Schema& schema, Dice& dice) {
    replay::Input in(bytes);
    schema.read_more(in);
    const SavedType& type = schema[in.number()];
    replay::Output out{std::string(bytes.substr(0, bytes.size() - in.rest().size()))};
    Piece root = PieceReader(schema).read(type, in);
    mutate_piece(root, dice);
    root.write(out);
    return std::move(out.bytes);
}

} // namespace orrery::fuzz
