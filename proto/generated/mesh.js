/*eslint-disable block-scoped-var, id-length, no-control-regex, no-magic-numbers, no-mixed-operators, no-prototype-builtins, no-redeclare, no-shadow, no-var, sort-vars, default-case, jsdoc/require-param*/
import $protobuf from "../runtime.ts";

// Common aliases
const $Reader = $protobuf.Reader, $Writer = $protobuf.Writer, $util = $protobuf.util;
const $Object = $util.global.Object, $undefined = $util.global.undefined, $Error = $util.global.Error, $RangeError = $util.global.RangeError;

// Exported root namespace
const $root = $protobuf.roots["picket_mesh"] || ($protobuf.roots["picket_mesh"] = {});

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

        v1.MeshPlan = (function() {

            /**
             * Properties of a MeshPlan.
             * @typedef {Object} picket.v1.MeshPlan.$Properties
             * @property {string} [version] MeshPlan version
             * @property {Array.<picket.v1.MeshTarget.$Properties>} [targets] MeshPlan targets
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a MeshPlan.
             * @memberof picket.v1
             * @interface IMeshPlan
             * @augments picket.v1.MeshPlan.$Properties
             * @deprecated Use picket.v1.MeshPlan.$Properties instead.
             */

            /**
             * Shape of a MeshPlan.
             * @typedef {picket.v1.MeshPlan.$Properties} picket.v1.MeshPlan.$Shape
             */

            /**
             * Constructs a new MeshPlan.
             * @memberof picket.v1
             * @classdesc Represents a MeshPlan.
             * @constructor
             * @param {picket.v1.MeshPlan.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const MeshPlan = function (properties) {
                this.targets = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * MeshPlan version.
             * @member {string} version
             * @memberof picket.v1.MeshPlan
             * @instance
             */
            MeshPlan.prototype.version = "";

            /**
             * MeshPlan targets.
             * @member {Array.<picket.v1.MeshTarget>} targets
             * @memberof picket.v1.MeshPlan
             * @instance
             */
            MeshPlan.prototype.targets = $util.emptyArray;

            /**
             * Encodes the specified MeshPlan message. Does not implicitly {@link picket.v1.MeshPlan.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.MeshPlan
             * @static
             * @param {picket.v1.MeshPlan.$Properties} message MeshPlan message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            MeshPlan.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.version != null && $Object.hasOwnProperty.call(message, "version") && message.version !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.version);
                if (message.targets != null && message.targets.length)
                    for (let i = 0; i < message.targets.length; ++i)
                        $root.picket.v1.MeshTarget.encode(message.targets[i], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a MeshPlan message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.MeshPlan
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.MeshPlan & picket.v1.MeshPlan.$Shape} MeshPlan
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            MeshPlan.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.MeshPlan();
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
                                message.version = value;
                            else
                                delete message.version;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if (!(message.targets && message.targets.length))
                                message.targets = [];
                            message.targets.push($root.picket.v1.MeshTarget.decode(reader, reader.size(), $undefined, _depth + 1));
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

            return MeshPlan;
        })();

        v1.MeshTarget = (function() {

            /**
             * Properties of a MeshTarget.
             * @typedef {Object} picket.v1.MeshTarget.$Properties
             * @property {string} [path] MeshTarget path
             * @property {string} [address] MeshTarget address
             * @property {number} [port] MeshTarget port
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a MeshTarget.
             * @memberof picket.v1
             * @interface IMeshTarget
             * @augments picket.v1.MeshTarget.$Properties
             * @deprecated Use picket.v1.MeshTarget.$Properties instead.
             */

            /**
             * Shape of a MeshTarget.
             * @typedef {picket.v1.MeshTarget.$Properties} picket.v1.MeshTarget.$Shape
             */

            /**
             * Constructs a new MeshTarget.
             * @memberof picket.v1
             * @classdesc Represents a MeshTarget.
             * @constructor
             * @param {picket.v1.MeshTarget.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const MeshTarget = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * MeshTarget path.
             * @member {string} path
             * @memberof picket.v1.MeshTarget
             * @instance
             */
            MeshTarget.prototype.path = "";

            /**
             * MeshTarget address.
             * @member {string} address
             * @memberof picket.v1.MeshTarget
             * @instance
             */
            MeshTarget.prototype.address = "";

            /**
             * MeshTarget port.
             * @member {number} port
             * @memberof picket.v1.MeshTarget
             * @instance
             */
            MeshTarget.prototype.port = 0;

            /**
             * Encodes the specified MeshTarget message. Does not implicitly {@link picket.v1.MeshTarget.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.MeshTarget
             * @static
             * @param {picket.v1.MeshTarget.$Properties} message MeshTarget message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            MeshTarget.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.path != null && $Object.hasOwnProperty.call(message, "path") && message.path !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.path);
                if (message.address != null && $Object.hasOwnProperty.call(message, "address") && message.address !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.address);
                if (message.port != null && $Object.hasOwnProperty.call(message, "port") && message.port !== 0)
                    writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.port);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a MeshTarget message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.MeshTarget
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.MeshTarget & picket.v1.MeshTarget.$Shape} MeshTarget
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            MeshTarget.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.MeshTarget();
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
                                message.path = value;
                            else
                                delete message.path;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.address = value;
                            else
                                delete message.address;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.port = value;
                            else
                                delete message.port;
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

            return MeshTarget;
        })();

        v1.MeshReport = (function() {

            /**
             * Properties of a MeshReport.
             * @typedef {Object} picket.v1.MeshReport.$Properties
             * @property {string} [planVersion] MeshReport planVersion
             * @property {Uint8Array} [states] MeshReport states
             * @property {Array.<number>} [roundTripsMs] MeshReport roundTripsMs
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a MeshReport.
             * @memberof picket.v1
             * @interface IMeshReport
             * @augments picket.v1.MeshReport.$Properties
             * @deprecated Use picket.v1.MeshReport.$Properties instead.
             */

            /**
             * Shape of a MeshReport.
             * @typedef {picket.v1.MeshReport.$Properties} picket.v1.MeshReport.$Shape
             */

            /**
             * Constructs a new MeshReport.
             * @memberof picket.v1
             * @classdesc Represents a MeshReport.
             * @constructor
             * @param {picket.v1.MeshReport.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const MeshReport = function (properties) {
                this.roundTripsMs = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * MeshReport planVersion.
             * @member {string} planVersion
             * @memberof picket.v1.MeshReport
             * @instance
             */
            MeshReport.prototype.planVersion = "";

            /**
             * MeshReport states.
             * @member {Uint8Array} states
             * @memberof picket.v1.MeshReport
             * @instance
             */
            MeshReport.prototype.states = $util.newBuffer([]);

            /**
             * MeshReport roundTripsMs.
             * @member {Array.<number>} roundTripsMs
             * @memberof picket.v1.MeshReport
             * @instance
             */
            MeshReport.prototype.roundTripsMs = $util.emptyArray;

            /**
             * Encodes the specified MeshReport message. Does not implicitly {@link picket.v1.MeshReport.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.MeshReport
             * @static
             * @param {picket.v1.MeshReport.$Properties} message MeshReport message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            MeshReport.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.planVersion != null && $Object.hasOwnProperty.call(message, "planVersion") && message.planVersion !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.planVersion);
                if (message.states != null && $Object.hasOwnProperty.call(message, "states") && message.states.length)
                    writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.states);
                if (message.roundTripsMs != null && message.roundTripsMs.length)
                    writer.uint32(/* id 3, wireType 2 =*/26).floats(message.roundTripsMs);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a MeshReport message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.MeshReport
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.MeshReport & picket.v1.MeshReport.$Shape} MeshReport
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            MeshReport.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.MeshReport();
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
                                message.planVersion = value;
                            else
                                delete message.planVersion;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.bytes()).length)
                                message.states = value;
                            else
                                delete message.states;
                            continue;
                        }
                    case 3: {
                            if (wireType === 2) {
                                if (!(message.roundTripsMs && message.roundTripsMs.length))
                                    message.roundTripsMs = [];
                                reader.floats(message.roundTripsMs);
                                continue;
                            }
                            if (wireType !== 5)
                                break;
                            if (!(message.roundTripsMs && message.roundTripsMs.length))
                                message.roundTripsMs = [];
                            message.roundTripsMs.push(reader.float());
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

            return MeshReport;
        })();

        v1.MeshConditions = (function() {

            /**
             * Properties of a MeshConditions.
             * @typedef {Object} picket.v1.MeshConditions.$Properties
             * @property {string} [judge] MeshConditions judge
             * @property {Array.<picket.v1.MeshConditions.Group.$Properties>} [groups] MeshConditions groups
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a MeshConditions.
             * @memberof picket.v1
             * @interface IMeshConditions
             * @augments picket.v1.MeshConditions.$Properties
             * @deprecated Use picket.v1.MeshConditions.$Properties instead.
             */

            /**
             * Shape of a MeshConditions.
             * @typedef {picket.v1.MeshConditions.$Properties} picket.v1.MeshConditions.$Shape
             */

            /**
             * Constructs a new MeshConditions.
             * @memberof picket.v1
             * @classdesc Represents a MeshConditions.
             * @constructor
             * @param {picket.v1.MeshConditions.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const MeshConditions = function (properties) {
                this.groups = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * MeshConditions judge.
             * @member {string} judge
             * @memberof picket.v1.MeshConditions
             * @instance
             */
            MeshConditions.prototype.judge = "";

            /**
             * MeshConditions groups.
             * @member {Array.<picket.v1.MeshConditions.Group>} groups
             * @memberof picket.v1.MeshConditions
             * @instance
             */
            MeshConditions.prototype.groups = $util.emptyArray;

            /**
             * Encodes the specified MeshConditions message. Does not implicitly {@link picket.v1.MeshConditions.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.MeshConditions
             * @static
             * @param {picket.v1.MeshConditions.$Properties} message MeshConditions message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            MeshConditions.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.judge != null && $Object.hasOwnProperty.call(message, "judge") && message.judge !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.judge);
                if (message.groups != null && message.groups.length)
                    for (let i = 0; i < message.groups.length; ++i)
                        $root.picket.v1.MeshConditions.Group.encode(message.groups[i], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a MeshConditions message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.MeshConditions
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.MeshConditions & picket.v1.MeshConditions.$Shape} MeshConditions
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            MeshConditions.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.MeshConditions();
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
                                message.judge = value;
                            else
                                delete message.judge;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if (!(message.groups && message.groups.length))
                                message.groups = [];
                            message.groups.push($root.picket.v1.MeshConditions.Group.decode(reader, reader.size(), $undefined, _depth + 1));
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

            MeshConditions.Group = (function() {

                /**
                 * Properties of a Group.
                 * @typedef {Object} picket.v1.MeshConditions.Group.$Properties
                 * @property {Array.<string>} [nodes] Group nodes
                 * @property {Array.<picket.v1.MeshConditions.Condition.$Properties>} [conditions] Group conditions
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Group.
                 * @memberof picket.v1.MeshConditions
                 * @interface IGroup
                 * @augments picket.v1.MeshConditions.Group.$Properties
                 * @deprecated Use picket.v1.MeshConditions.Group.$Properties instead.
                 */

                /**
                 * Shape of a Group.
                 * @typedef {picket.v1.MeshConditions.Group.$Properties} picket.v1.MeshConditions.Group.$Shape
                 */

                /**
                 * Constructs a new Group.
                 * @memberof picket.v1.MeshConditions
                 * @classdesc Represents a Group.
                 * @constructor
                 * @param {picket.v1.MeshConditions.Group.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Group = function (properties) {
                    this.nodes = [];
                    this.conditions = [];
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Group nodes.
                 * @member {Array.<string>} nodes
                 * @memberof picket.v1.MeshConditions.Group
                 * @instance
                 */
                Group.prototype.nodes = $util.emptyArray;

                /**
                 * Group conditions.
                 * @member {Array.<picket.v1.MeshConditions.Condition>} conditions
                 * @memberof picket.v1.MeshConditions.Group
                 * @instance
                 */
                Group.prototype.conditions = $util.emptyArray;

                /**
                 * Encodes the specified Group message. Does not implicitly {@link picket.v1.MeshConditions.Group.verify|verify} messages.
                 * @function encode
                 * @memberof picket.v1.MeshConditions.Group
                 * @static
                 * @param {picket.v1.MeshConditions.Group.$Properties} message Group message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Group.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.nodes != null && message.nodes.length)
                        for (let i = 0; i < message.nodes.length; ++i)
                            writer.uint32(/* id 1, wireType 2 =*/10).string(message.nodes[i]);
                    if (message.conditions != null && message.conditions.length)
                        for (let i = 0; i < message.conditions.length; ++i)
                            $root.picket.v1.MeshConditions.Condition.encode(message.conditions[i], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Group message from the specified reader or buffer.
                 * @function decode
                 * @memberof picket.v1.MeshConditions.Group
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {picket.v1.MeshConditions.Group & picket.v1.MeshConditions.Group.$Shape} Group
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Group.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.picket.v1.MeshConditions.Group();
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
                                if (!(message.nodes && message.nodes.length))
                                    message.nodes = [];
                                message.nodes.push(reader.stringVerify());
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if (!(message.conditions && message.conditions.length))
                                    message.conditions = [];
                                message.conditions.push($root.picket.v1.MeshConditions.Condition.decode(reader, reader.size(), $undefined, _depth + 1));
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

                return Group;
            })();

            MeshConditions.Condition = (function() {

                /**
                 * Properties of a Condition.
                 * @typedef {Object} picket.v1.MeshConditions.Condition.$Properties
                 * @property {string} [type] Condition type
                 * @property {string} [status] Condition status
                 * @property {string} [reason] Condition reason
                 * @property {string} [message] Condition message
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */

                /**
                 * Properties of a Condition.
                 * @memberof picket.v1.MeshConditions
                 * @interface ICondition
                 * @augments picket.v1.MeshConditions.Condition.$Properties
                 * @deprecated Use picket.v1.MeshConditions.Condition.$Properties instead.
                 */

                /**
                 * Shape of a Condition.
                 * @typedef {picket.v1.MeshConditions.Condition.$Properties} picket.v1.MeshConditions.Condition.$Shape
                 */

                /**
                 * Constructs a new Condition.
                 * @memberof picket.v1.MeshConditions
                 * @classdesc Represents a Condition.
                 * @constructor
                 * @param {picket.v1.MeshConditions.Condition.$Properties=} [properties] Properties to set
                 * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
                 */
                const Condition = function (properties) {
                    if (properties)
                        for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                            if (properties[keys[i]] != null && keys[i] !== "__proto__")
                                this[keys[i]] = properties[keys[i]];
                };

                /**
                 * Condition type.
                 * @member {string} type
                 * @memberof picket.v1.MeshConditions.Condition
                 * @instance
                 */
                Condition.prototype.type = "";

                /**
                 * Condition status.
                 * @member {string} status
                 * @memberof picket.v1.MeshConditions.Condition
                 * @instance
                 */
                Condition.prototype.status = "";

                /**
                 * Condition reason.
                 * @member {string} reason
                 * @memberof picket.v1.MeshConditions.Condition
                 * @instance
                 */
                Condition.prototype.reason = "";

                /**
                 * Condition message.
                 * @member {string} message
                 * @memberof picket.v1.MeshConditions.Condition
                 * @instance
                 */
                Condition.prototype.message = "";

                /**
                 * Encodes the specified Condition message. Does not implicitly {@link picket.v1.MeshConditions.Condition.verify|verify} messages.
                 * @function encode
                 * @memberof picket.v1.MeshConditions.Condition
                 * @static
                 * @param {picket.v1.MeshConditions.Condition.$Properties} message Condition message or plain object to encode
                 * @param {$protobuf.Writer} [writer] Writer to encode to
                 * @returns {$protobuf.Writer} Writer
                 */
                Condition.encode = function (message, writer, _depth) {
                    if (!writer)
                        writer = $Writer.create();
                    if (_depth === $undefined)
                        _depth = 0;
                    if (_depth > $util.recursionLimit)
                        throw $Error("max depth exceeded");
                    if (message.type != null && $Object.hasOwnProperty.call(message, "type") && message.type !== "")
                        writer.uint32(/* id 1, wireType 2 =*/10).string(message.type);
                    if (message.status != null && $Object.hasOwnProperty.call(message, "status") && message.status !== "")
                        writer.uint32(/* id 2, wireType 2 =*/18).string(message.status);
                    if (message.reason != null && $Object.hasOwnProperty.call(message, "reason") && message.reason !== "")
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.reason);
                    if (message.message != null && $Object.hasOwnProperty.call(message, "message") && message.message !== "")
                        writer.uint32(/* id 4, wireType 2 =*/34).string(message.message);
                    if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                        for (let i = 0; i < message.$unknowns.length; ++i)
                            writer.raw(message.$unknowns[i]);
                    return writer;
                };

                /**
                 * Decodes a Condition message from the specified reader or buffer.
                 * @function decode
                 * @memberof picket.v1.MeshConditions.Condition
                 * @static
                 * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
                 * @param {number} [length] Message length if known beforehand
                 * @returns {picket.v1.MeshConditions.Condition & picket.v1.MeshConditions.Condition.$Shape} Condition
                 * @throws {Error} If the payload is not a reader or valid buffer
                 * @throws {$protobuf.util.ProtocolError} If required fields are missing
                 */
                Condition.decode = function (reader, length, _end, _depth, _target) {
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
                    message = _target || new $root.picket.v1.MeshConditions.Condition();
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
                                    message.type = value;
                                else
                                    delete message.type;
                                continue;
                            }
                        case 2: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.status = value;
                                else
                                    delete message.status;
                                continue;
                            }
                        case 3: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.reason = value;
                                else
                                    delete message.reason;
                                continue;
                            }
                        case 4: {
                                if (wireType !== 2)
                                    break;
                                if ((value = reader.stringVerify()).length)
                                    message.message = value;
                                else
                                    delete message.message;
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

                return Condition;
            })();

            return MeshConditions;
        })();

        return v1;
    })();

    return picket;
})();

export {
  $root as default
};
