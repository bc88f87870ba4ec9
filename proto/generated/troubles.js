/*eslint-disable block-scoped-var, id-length, no-control-regex, no-magic-numbers, no-mixed-operators, no-prototype-builtins, no-redeclare, no-shadow, no-var, sort-vars, default-case, jsdoc/require-param*/
import $protobuf from "../runtime.ts";

// Common aliases
const $Reader = $protobuf.Reader, $Writer = $protobuf.Writer, $util = $protobuf.util;
const $Object = $util.global.Object, $undefined = $util.global.undefined, $Error = $util.global.Error, $RangeError = $util.global.RangeError;

// Exported root namespace
const $root = $protobuf.roots["picket_troubles"] || ($protobuf.roots["picket_troubles"] = {});

export const picket = $root.picket = (() => {

    /**
     * Namespace picket.
     * @exports picket
     * @namespace
     */
    const picket = {};

    picket.v1 = (function() {

        /**
         * Namespace v1.
         * @memberof picket
         * @namespace
         */
        const v1 = {};

        v1.TroubleReport = (function() {

            /**
             * Properties of a TroubleReport.
             * @typedef {Object} picket.v1.TroubleReport.$Properties
             * @property {Array.<picket.v1.Trouble.$Properties>} [troubles] TroubleReport troubles
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a TroubleReport.
             * @memberof picket.v1
             * @interface ITroubleReport
             * @augments picket.v1.TroubleReport.$Properties
             * @deprecated Use picket.v1.TroubleReport.$Properties instead.
             */

            /**
             * Shape of a TroubleReport.
             * @typedef {picket.v1.TroubleReport.$Properties} picket.v1.TroubleReport.$Shape
             */

            /**
             * Constructs a new TroubleReport.
             * @memberof picket.v1
             * @classdesc Represents a TroubleReport.
             * @constructor
             * @param {picket.v1.TroubleReport.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const TroubleReport = function (properties) {
                this.troubles = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * TroubleReport troubles.
             * @member {Array.<picket.v1.Trouble>} troubles
             * @memberof picket.v1.TroubleReport
             * @instance
             */
            TroubleReport.prototype.troubles = $util.emptyArray;

            /**
             * Encodes the specified TroubleReport message. Does not implicitly {@link picket.v1.TroubleReport.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.TroubleReport
             * @static
             * @param {picket.v1.TroubleReport.$Properties} message TroubleReport message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            TroubleReport.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.troubles != null && message.troubles.length)
                    for (let i = 0; i < message.troubles.length; ++i)
                        $root.picket.v1.Trouble.encode(message.troubles[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a TroubleReport message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.TroubleReport
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.TroubleReport & picket.v1.TroubleReport.$Shape} TroubleReport
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            TroubleReport.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.TroubleReport();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if (!(message.troubles && message.troubles.length))
                                message.troubles = [];
                            message.troubles.push($root.picket.v1.Trouble.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return TroubleReport;
        })();

        v1.Trouble = (function() {

            /**
             * Properties of a Trouble.
             * @typedef {Object} picket.v1.Trouble.$Properties
             * @property {string} [name] Trouble name
             * @property {string} [reason] Trouble reason
             * @property {string} [detail] Trouble detail
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Trouble.
             * @memberof picket.v1
             * @interface ITrouble
             * @augments picket.v1.Trouble.$Properties
             * @deprecated Use picket.v1.Trouble.$Properties instead.
             */

            /**
             * Shape of a Trouble.
             * @typedef {picket.v1.Trouble.$Properties} picket.v1.Trouble.$Shape
             */

            /**
             * Constructs a new Trouble.
             * @memberof picket.v1
             * @classdesc Represents a Trouble.
             * @constructor
             * @param {picket.v1.Trouble.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Trouble = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Trouble name.
             * @member {string} name
             * @memberof picket.v1.Trouble
             * @instance
             */
            Trouble.prototype.name = "";

            /**
             * Trouble reason.
             * @member {string} reason
             * @memberof picket.v1.Trouble
             * @instance
             */
            Trouble.prototype.reason = "";

            /**
             * Trouble detail.
             * @member {string} detail
             * @memberof picket.v1.Trouble
             * @instance
             */
            Trouble.prototype.detail = "";

            /**
             * Encodes the specified Trouble message. Does not implicitly {@link picket.v1.Trouble.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Trouble
             * @static
             * @param {picket.v1.Trouble.$Properties} message Trouble message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Trouble.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.name);
                if (message.reason != null && $Object.hasOwnProperty.call(message, "reason") && message.reason !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.reason);
                if (message.detail != null && $Object.hasOwnProperty.call(message, "detail") && message.detail !== "")
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.detail);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Trouble message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Trouble
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Trouble & picket.v1.Trouble.$Shape} Trouble
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Trouble.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Trouble();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.name = value;
                            else
                                delete message.name;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.reason = value;
                            else
                                delete message.reason;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.detail = value;
                            else
                                delete message.detail;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Trouble;
        })();

        return v1;
    })();

    return picket;
})();

export {
  $root as default
};
